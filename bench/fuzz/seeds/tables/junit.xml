<testsuite><testcase name='random_s1_001_of2_d89b'><failure message='x'>in step 1</failure></testcase>
<testcase name='open leave'/><testcase name='b'><skipped/></testcase></testsuite>
